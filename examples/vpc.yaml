# A network from one table. Add a row for a fourth zone: no resource of the other three changes.
# vpc-import.yaml uses the exports. CloudFormation lets an export change only while no stack imports it.
Transform: ListExtensions
Description: A VPC with a public and a private subnet in each of three zones, and optional NAT gateways

Parameters:
  Prefix:
    Description: The first two octets of the VPC's /16
    Type: String
    AllowedPattern: \d{1,3}\.\d{1,3}
    Default: "10.0"
  NatGateways:
    Description: Whether the private subnets reach the internet. Each gateway is billed by the hour.
    Type: String
    AllowedValues: [enabled, disabled]
    Default: disabled

Locals:
  # Zone is a position in the region's list of availability zones.
  Zones:
    - {Key: a, Zone: 0, Public: 0.0/20, Private: 128.0/20}
    - {Key: b, Zone: 1, Public: 16.0/20, Private: 144.0/20}
    - {Key: c, Zone: 2, Public: 32.0/20, Private: 160.0/20}

Conditions:
  HasNat: !Equals [!Ref NatGateways, enabled]

Resources:
  Vpc:
    Type: AWS::EC2::VPC
    Properties:
      CidrBlock: !Sub ${Prefix}.0.0/16
      EnableDnsHostnames: true

  InternetGateway:
    Type: AWS::EC2::InternetGateway

  GatewayAttachment:
    Type: AWS::EC2::VPCGatewayAttachment
    Properties:
      VpcId: !Ref Vpc
      InternetGatewayId: !Ref InternetGateway

  PublicRouteTable:
    Type: AWS::EC2::RouteTable
    Properties:
      VpcId: !Ref Vpc

  PublicRoute:
    Type: AWS::EC2::Route
    DependsOn: GatewayAttachment
    Properties:
      RouteTableId: !Ref PublicRouteTable
      DestinationCidrBlock: 0.0.0.0/0
      GatewayId: !Ref InternetGateway

  PublicSubnet:
    Map: {zone: !Ref Zones}
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: !Ref Vpc
      AvailabilityZone: !Select [!GetAtt zone.Zone, !GetAZs ""]
      CidrBlock: !Sub ${Prefix}.${zone.Public}
      Tags:
        - {Key: Name, Value: !Sub "${AWS::StackName}-public-${zone::Key}"}

  # A family made from a family has the same keys.
  PublicAssociation:
    Map: {subnet: !Ref PublicSubnet}
    Type: AWS::EC2::SubnetRouteTableAssociation
    Properties:
      SubnetId: !Ref subnet
      RouteTableId: !Ref PublicRouteTable

  PrivateSubnet:
    Map: {zone: !Ref Zones}
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: !Ref Vpc
      AvailabilityZone: !Select [!GetAtt zone.Zone, !GetAZs ""]
      CidrBlock: !Sub ${Prefix}.${zone.Private}
      Tags:
        - {Key: Name, Value: !Sub "${AWS::StackName}-private-${zone::Key}"}

  PrivateRouteTable:
    Map: {zone: !Ref Zones}
    Type: AWS::EC2::RouteTable
    Properties:
      VpcId: !Ref Vpc

  PrivateAssociation:
    Map: {subnet: !Ref PrivateSubnet}
    Type: AWS::EC2::SubnetRouteTableAssociation
    Properties:
      SubnetId: !Ref subnet
      RouteTableId: !Ref PrivateRouteTable.$subnet

  NatAddress:
    Map: {zone: !Ref Zones}
    Condition: HasNat
    Type: AWS::EC2::EIP
    DependsOn: GatewayAttachment
    Properties:
      Domain: vpc

  # The gateways and their routes take HasNat from the addresses that they are made from.
  NatGateway:
    Map: {address: !Ref NatAddress}
    Type: AWS::EC2::NatGateway
    Properties:
      AllocationId: !GetAtt address.AllocationId
      SubnetId: !Ref PublicSubnet.$address

  NatRoute:
    Map: {gateway: !Ref NatGateway}
    Type: AWS::EC2::Route
    Properties:
      RouteTableId: !Ref PrivateRouteTable.$gateway
      DestinationCidrBlock: 0.0.0.0/0
      NatGatewayId: !Ref gateway

Outputs:
  Vpc:
    Value: !Ref Vpc
    Export: {Name: !Sub "${AWS::StackName}-vpc"}
  PublicSubnets:
    Value: !Ref PublicSubnet.*
    Export: {Name: !Sub "${AWS::StackName}-public-subnets"}
  PrivateSubnets:
    Value: !Ref PrivateSubnet.*
    Export: {Name: !Sub "${AWS::StackName}-private-subnets"}
  NatAddresses:
    Description: The addresses to put on a partner's allow list
    Condition: HasNat
    Value: !Ref NatAddress.*
