Description: A Fargate task that migrates a database

Parameters:
  Image:
    Type: String
    Default: public.ecr.aws/docker/library/ruby:3.4
  Framework:
    Type: String
    AllowedValues:
      - rails
      - django
    Default: rails
  Stage:
    Type: String
    AllowedValues:
      - dev
      - prod
    Default: dev

Conditions:
  IsRails: !Equals [!Ref Framework, rails]
  IsDev: !Equals [!Ref Stage, dev]

Resources:
  Migration:
    Type: AWS::ECS::TaskDefinition
    Properties:
      RequiresCompatibilities:
        - FARGATE
      NetworkMode: awsvpc
      Cpu: "256"
      Memory: "512"
      ContainerDefinitions:
        - Name: migrate
          Image: !Ref Image
          Command:
            - timeout
            - 15m
            - !If [IsRails, bundle, !Ref AWS::NoValue]
            - !If [IsRails, exec, !Ref AWS::NoValue]
            - !If [IsRails, rails, !Ref AWS::NoValue]
            - !If [IsRails, db:migrate, !Ref AWS::NoValue]
            - !If [IsRails, !Ref AWS::NoValue, python]
            - !If [IsRails, !Ref AWS::NoValue, manage.py]
            - !If [IsRails, !Ref AWS::NoValue, migrate]
          Environment:
            - Name: STAGE
              Value: !Ref Stage
            - !If [IsDev, {Name: LOG_LEVEL, Value: debug}, !Ref AWS::NoValue]
            - !If [IsDev, {Name: LOG_SQL, Value: "1"}, !Ref AWS::NoValue]
